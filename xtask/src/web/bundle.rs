//! Joins JavaScript modules into one, so that building a page needs no Node.js.
//!
//! The modules then share one scope, so no two may declare the same name. The only module syntax
//! that is understood is `import { ... } from "./FILE";` on one line, and `export` before a
//! declaration.

use crate::Result;

type Reader<'a> = dyn Fn(&str) -> Result<String> + 'a;

/// Returns the source of the module `name`, with each import replaced by the imported module.
pub(super) fn bundle(name: &str, read: &Reader<'_>) -> Result<String> {
    let mut script = String::new();
    add(name, read, &mut Vec::new(), &mut script)?;
    Ok(script)
}

fn add(name: &str, read: &Reader<'_>, added: &mut Vec<String>, script: &mut String) -> Result<()> {
    if added.iter().any(|known| known == name) {
        return Ok(());
    }
    added.push(name.into());
    for line in read(name)?.lines().filter(|line| !is_comment(line)) {
        match line.strip_prefix("import ") {
            Some(import) => {
                let file = import.split_once("} from \"./").and_then(|it| it.1.strip_suffix("\";"));
                let file = file.ok_or_else(|| format!("{name}: cannot follow `{line}`"))?;
                add(file, read, added, script)?;
            }
            None => script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]),
        }
    }
    Ok(())
}

/// Whether the whole line is a comment, as Prettier formats them. The page is smaller without these.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_block = line.starts_with("/**") && line.find("*/").is_none_or(|at| at + 2 == line.len());
    is_block || line == "*" || ["//", "* ", "*/"].iter().any(|start| line.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str) -> Result<String> {
        Ok(match name {
            "a.js" => "import { b } from \"./b.js\";\nimport { c } from \"./c.js\";\nb(c);",
            "b.js" => "import { c } from \"./c.js\";\r\nexport function b() {}",
            "c.js" => "export const c = 1;",
            "notes.js" => {
                "// a\n/**\n * b\n *\n */\n  /** c */\n/** @type {T} */ (d); // e\nf /** g */"
            }
            _ => "import * as all from \"./c.js\";",
        }
        .into())
    }

    #[test]
    fn each_module_comes_once_and_before_those_that_need_it() {
        assert_eq!(bundle("a.js", &read).unwrap(), "const c = 1;\nfunction b() {}\nb(c);\n");
    }

    #[test]
    fn only_lines_that_are_all_comment_are_dropped() {
        assert_eq!(bundle("notes.js", &read).unwrap(), "/** @type {T} */ (d); // e\nf /** g */\n");
    }

    #[test]
    fn an_import_of_another_form_is_refused() {
        assert!(bundle("d.js", &read).unwrap_err().to_string().starts_with("d.js: cannot follow"));
    }
}
