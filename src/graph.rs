//! Walks over any graph whose nodes are numbered.

/// The connected groups of the nodes below `count` that `belongs` picks, each in breadth-first order.
pub(crate) fn components<I: IntoIterator<Item = usize>>(
    count: usize,
    belongs: impl Fn(usize) -> bool,
    neighbours: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut unseen: Vec<bool> = (0..count).map(belongs).collect();
    let mut groups = Vec::new();
    for first in 0..count {
        if std::mem::take(&mut unseen[first]) {
            let (mut group, mut visited) = (vec![first], 0);
            while let Some(&node) = group.get(visited) {
                visited += 1;
                group.extend(neighbours(node).into_iter().filter(|&next| std::mem::take(&mut unseen[next])));
            }
            groups.push(group);
        }
    }
    groups
}
