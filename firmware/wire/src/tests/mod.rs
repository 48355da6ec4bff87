mod bare;
mod panel;

use std::fs;

use super::save;

#[test]
fn no_earlier_board_file_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/board.toml");
    let kept = ["one", "two", "two", "three"].map(|text| save::save(&path, text).unwrap());
    let contents = kept.map(|copy| copy.map(|copy| fs::read_to_string(copy).unwrap()));
    assert_eq!(contents, [None, Some("one".into()), None, Some("two".into())]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "three");
    assert!(save::BoardOutput::check(folder.path(), "").is_err());
}
