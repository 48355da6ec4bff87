//! A sort that compiles to little code.
//!
//! Each use of the standard library's sorts adds about 10 KB of WebAssembly, most of it for speed on
//! long lists. The lists here are short, and the web page and the Pico's flash are small.

/// Sorts by heapsort, without allocating. Items with equal keys end up in no particular order.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for root in (0..items.len() / 2).rev() {
        sift_down(items, root, &key);
    }
    for last in (1..items.len()).rev() {
        items.swap(0, last);
        sift_down(&mut items[..last], 0, &key);
    }
}

/// Moves an item down the heap until neither of its children has a greater key.
fn sift_down<T, K: Ord>(heap: &mut [T], mut parent: usize, key: &impl Fn(&T) -> K) {
    loop {
        let mut greatest = parent;
        for child in 2 * parent + 1..heap.len().min(2 * parent + 3) {
            if key(&heap[child]) > key(&heap[greatest]) {
                greatest = child;
            }
        }
        if greatest == parent {
            return;
        }
        heap.swap(parent, greatest);
        parent = greatest;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;
    use core::cmp::Reverse;

    use rand::RngExt;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut rng = crate::testing::rng(1);
        for length in (0..40).cycle().take(1000) {
            let mut items: Vec<u8> = (0..length).map(|_| rng.random_range(0..20)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&item| Reverse(item));
            super::sort_by_key(&mut items, |&item| Reverse(item));
            assert_eq!(items, expected);
        }
    }
}
