//! Suggestions for a misspelt name.

const MOST_SUGGESTIONS: usize = 3;
/// Edit distance is quadratic, and nobody mistypes a name this long.
const LONGEST_NAME: usize = 256;

/// The few `candidates` nearest to `name` in any letter case, if any is near enough to be meant.
pub fn near_names<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    if name.len() > LONGEST_NAME {
        return Vec::new();
    }
    let name = name.to_lowercase();
    let reach = (name.len() / 3).max(1);
    let mut near: Vec<_> = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= reach)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach)
        .collect();
    near.sort_unstable();
    near.dedup();
    let nearest = near.chunk_by(|a, b| a.0 == b.0).next().unwrap_or_default();
    nearest.iter().take(MOST_SUGGESTIONS).map(|&(_, candidate)| candidate).collect()
}
