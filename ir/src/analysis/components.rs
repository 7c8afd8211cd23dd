//! The strongly connected components of a graph: the largest sets of nodes that all reach one another.
//!
//! This is Tarjan's algorithm, with a stack of its own in place of recursion. A depth-first search numbers the nodes,
//! and notes for each the lowest number that it reaches among the nodes that have no component yet. A node that
//! reaches nothing below itself closes a component, which holds it and the waiting nodes that were found after it.

use crate::support::List;

/// The components of the graph with these edges, each after all that it has an edge to.
pub(super) fn strong_components(successors: &[List<usize>]) -> Vec<List<usize>> {
    const UNSEEN: usize = 0;
    /// It is greater than any number, so an edge into a closed component lowers nothing.
    const CLOSED: usize = usize::MAX;

    let mut components = Vec::new();
    let mut lowest = vec![UNSEEN; successors.len()];
    let mut waiting = Vec::new();
    let mut count = 0;
    for start in 0..successors.len() {
        if lowest[start] != UNSEEN {
            continue;
        }
        count += 1;
        lowest[start] = count;
        // Each node of the search's path, with its number, its place in `waiting` and its remaining edges.
        let mut path = vec![(start, count, waiting.len(), successors[start].iter())];
        waiting.push(start);
        while let Some(&mut (node, number, place, ref mut edges)) = path.last_mut() {
            match edges.next() {
                Some(&next) if lowest[next] == UNSEEN => {
                    count += 1;
                    lowest[next] = count;
                    path.push((next, count, waiting.len(), successors[next].iter()));
                    waiting.push(next);
                }
                Some(&next) => lowest[node] = lowest[node].min(lowest[next]),
                None => {
                    path.pop();
                    if lowest[node] == number {
                        let component: List<usize> = waiting.drain(place..).collect();
                        component.iter().for_each(|&member| lowest[member] = CLOSED);
                        components.push(component);
                    } else if let Some(&(parent, ..)) = path.last() {
                        lowest[parent] = lowest[parent].min(lowest[node]);
                    }
                }
            }
        }
    }
    components
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycles_are_grouped_and_come_before_what_leads_to_them() {
        let edges: [&[usize]; 6] = [&[1, 4], &[2], &[3, 1], &[], &[5, 3], &[4, 2]];
        let components = strong_components(&edges.map(List::from));
        let components: Vec<&[usize]> = components.iter().map(|component| &**component).collect();
        assert_eq!(components, [&[3][..], &[1, 2], &[4, 5], &[0]]);
    }
}
