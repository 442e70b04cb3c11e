//! A direct-mapped cache of the results of operations on diagrams. A new result may push out an old one.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

type Key = [u32; 3];
const UNUSED: (Key, u32) = ([u32::MAX; 3], 0);
/// Past this many entries, more would cost more in the processor's cache than they save.
const MOST_ENTRIES: usize = 1 << 20;

pub struct Cache {
    entries: Vec<(Key, u32)>,
    written: usize,
}

impl Default for Cache {
    fn default() -> Self {
        Cache {
            entries: vec![UNUSED; 1 << 10],
            written: 0,
        }
    }
}

impl Cache {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    fn index(&self, key: Key) -> usize {
        FxBuildHasher.hash_one((key[0], key[1], key[2])) as usize & (self.entries.len() - 1)
    }

    pub fn get(&self, key: Key) -> Option<u32> {
        let (known, result) = self.entries[self.index(key)];
        (known == key).then_some(result)
    }

    pub fn insert(&mut self, key: Key, result: u32) {
        self.written += 1;
        if 2 * self.written > self.entries.len() && self.entries.len() < MOST_ENTRIES {
            let larger = vec![UNUSED; 4 * self.entries.len()];
            for entry in std::mem::replace(&mut self.entries, larger)
                .into_iter()
                .filter(|entry| *entry != UNUSED)
            {
                let index = self.index(entry.0);
                self.entries[index] = entry;
            }
        }
        let index = self.index(key);
        self.entries[index] = (key, result);
    }
}
