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

/// The connected groups of `nodes`, which are sorted. So is each group.
pub(crate) fn groups<T: Copy + Ord, I: Iterator<Item = T>>(nodes: &[T], neighbours: impl Fn(T) -> I) -> Vec<Vec<T>> {
    let touching = |place: usize| neighbours(nodes[place]).filter_map(|next| nodes.binary_search(&next).ok());
    let sorted = |mut places: Vec<usize>| {
        places.sort_unstable();
        places.into_iter().map(|place| nodes[place]).collect()
    };
    components(nodes.len(), |_| true, touching).into_iter().map(sorted).collect()
}

/// For each of `count` nodes, a number that it shares with exactly those that `links` join it to, directly or not.
#[cfg(any(feature = "edit", feature = "generate"))]
pub(crate) fn clusters(count: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut linked, mut numbers) = (vec![Vec::new(); count], vec![0; count]);
    for [a, b] in links {
        linked[a].push(b);
        linked[b].push(a);
    }
    for (number, nodes) in components(count, |_| true, |node| linked[node].iter().copied()).into_iter().enumerate() {
        nodes.into_iter().for_each(|node| numbers[node] = number);
    }
    numbers
}
