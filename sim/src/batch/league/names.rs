//! Gives every robot of a league a unique name.

use std::path::{Component, Path};

use dot64_games::platform::printable;

/// Names each robot after its file. Files with the same name are named after their folders, or else
/// after as much of their paths as tells them apart.
pub(super) fn distinct(paths: &[impl AsRef<Path>]) -> Vec<String> {
    let paths: Vec<_> = paths.iter().map(|path| parts(path.as_ref())).collect();
    let stems: Vec<_> = paths.iter().map(|path| stem(&path[0]).to_lowercase()).collect();
    let choices_of = |index: usize| {
        let twins = (0..paths.len()).filter(|&it| it != index && stems[it] == stems[index]);
        choices(&paths[index], &twins.map(|twin| &paths[twin][..]).collect::<Vec<_>>()).into_iter()
    };
    let mut choices: Vec<_> = (0..paths.len()).map(choices_of).collect();
    let mut names: Vec<_> = choices.iter_mut().map(|it| it.next().unwrap_or_default()).collect();
    loop {
        let taken: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        let mut has_changed = false;
        for (index, name) in taken.iter().enumerate() {
            if taken.iter().filter(|&other| other == name).count() > 1
                && let Some(next) = choices[index].next()
            {
                (names[index], has_changed) = (next, true);
            }
        }
        if !has_changed {
            return names;
        }
    }
}

/// Splits a path into the file's name and then its folders, from the innermost outwards.
fn parts(path: &Path) -> Vec<String> {
    let parts = path.components().rev().filter(|part| matches!(part, Component::Normal(_)));
    let parts: Vec<_> = parts.map(|part| printable(&part.as_os_str().to_string_lossy())).collect();
    if parts.is_empty() { vec![String::new()] } else { parts }
}

/// Returns the candidate names for a file, best first. `twins` are the other files of the same
/// name.
fn choices(path: &[String], twins: &[&[String]]) -> Vec<String> {
    let stem = stem(&path[0]);
    let is_its_own = |&level: &usize| twins.iter().all(|twin| twin.get(level) != path.get(level));
    let folder = (1..path.len()).find(is_its_own).filter(|_| !twins.is_empty());
    let mut choices = vec![stem.into()];
    if let Some(level) = folder {
        choices.extend([path[level].clone(), format!("{}/{stem}", path[level])]);
    }
    let mut tail = path[0].clone();
    for folder in &path[1..] {
        tail = format!("{folder}/{tail}");
        choices.push(tail.clone());
    }
    choices
}

/// Removes a robot's file extensions. Notepad adds `.txt` to `mine.rbt`, and `.rtb` is a common
/// typo.
fn stem(name: &str) -> &str {
    [".txt", ".rbt", ".rtb"].into_iter().fold(name, |name, ending| {
        match name.len().checked_sub(ending.len()).and_then(|at| name.split_at_checked(at)) {
            Some((stem, end)) if !stem.is_empty() && end.eq_ignore_ascii_case(ending) => stem,
            _ => name,
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn files_that_share_a_name_take_as_little_of_their_paths_as_they_need() {
        for (paths, names) in [
            ("/c/Ada.RBT /c/t/bo.rbt.txt /c/v1.2.rbt", "Ada bo v1.2"),
            ("/c/t1/program.rbt /c/t2/Program.rbt /c/t3/own.rbt", "t1 t2 own"),
            ("/c/t1/src/p.rbt /c/t2/src/p.rbt", "t1 t2"),
            ("/c/t1/a.rbt /c/t1/b.rbt /c/t2/a.rbt /c/t2/b.rbt", "t1/a t1/b t2/a t2/b"),
            ("/c/a.rbt /c/a.txt", "c/a.rbt c/a.txt"),
            ("/a/t1/p.rbt /a/t2/p.rbt /b/t1/p.rbt", "t1/p.rbt t2 b"),
            ("hunter /c/ada/hunter.rbt", "hunter ada"),
            ("/c/\x1b[2J.rbt", "\u{fffd}[2J"),
        ] {
            assert_eq!(super::distinct(&paths.split(' ').collect::<Vec<_>>()).join(" "), names);
        }
    }
}
