//! Many short lists in one allocation.

/// One list a key.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// `pairs` are sorted by key, and every key is below `keys`.
    pub fn from_sorted(keys: usize, pairs: &[(u32, T)]) -> Self {
        let starts = (0..=keys as u32).map(|key| pairs.partition_point(|pair| pair.0 < key) as u32).collect();
        Self { starts, items: pairs.iter().map(|pair| pair.1).collect() }
    }

    /// The same from pairs in any order, which each list keeps.
    pub fn grouped(keys: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self
    where
        T: Default,
    {
        let mut starts = vec![0; keys + 1];
        pairs.clone().for_each(|(key, _)| starts[key as usize + 1] += 1);
        (0..keys).for_each(|key| starts[key + 1] += starts[key]);
        let (mut items, mut next) = (vec![T::default(); starts[keys] as usize], starts.clone());
        for (key, item) in pairs {
            items[next[key as usize] as usize] = item;
            next[key as usize] += 1;
        }
        Self { starts, items }
    }

    #[cfg(feature = "edit")]
    pub fn sort_each_by(&mut self, order: impl Fn(&T, &T) -> std::cmp::Ordering) {
        for ends in self.starts.windows(2) {
            self.items[ends[0] as usize..ends[1] as usize].sort_unstable_by(&order);
        }
    }

    pub fn keys(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where the list of `key` starts among `items`.
    pub fn start(&self, key: usize) -> usize {
        self.starts[key] as usize
    }

    /// All the lists, one after another.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// An unknown key has an empty list.
    pub fn of(&self, key: usize) -> &[T] {
        self.starts.get(key..key + 2).map_or(&[], |ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

/// `items` in order, each only once.
pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}
