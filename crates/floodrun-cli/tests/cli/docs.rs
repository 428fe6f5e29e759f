//! Runs every `console` block of the README and the manual.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{BINARY, ROOT};

struct Example {
    line: usize,
    command: String,
    stdout: String,
}

/// Each `$ command`, which a backslash continues, and the lines below it.
fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut is_inside) = (Vec::<Example>::new(), false);
    for (text, line) in page.lines().zip(1..) {
        if text.starts_with("```") {
            is_inside = text == "```console";
        } else if is_inside {
            match (text.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => {
                    examples.push(Example { line, command: command.into(), stdout: String::new() });
                }
                (None, Some(last)) if last.command.ends_with('\\') => {
                    last.command += &format!("\n{text}")
                }
                (None, Some(last)) => last.stdout += &format!("{text}\n"),
                (None, None) => panic!("line {line} is output with no command"),
            }
        }
    }
    examples
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// Editors strip the spaces at a line's end, so a page cannot hold them. The time and memory that
/// `check` reports differ from run to run.
fn lines(text: &str) -> Vec<&str> {
    let is_steady = |line: &&str| !line.starts_with("Slowest run: ");
    text.trim_end().lines().map(str::trim_end).filter(is_steady).collect()
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let root = Path::new(ROOT);
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.chain([root.join("README.md")]);
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap_or_default());
    let (mut count, mut faults) = (0, String::new());
    for page in pages.filter(|page| page.is_file() && page.extension().is_some_and(|e| e == "md")) {
        // A page's examples share a folder, so that one may use the files of another.
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&root.join("examples"), &folder.path().join("examples"));
        for Example { line, command, stdout } in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("bash");
            shell
                .args(["-c", &command])
                .current_dir(&folder)
                .env("PATH", &path)
                .stdin(Stdio::null());
            let output = shell.output().unwrap();
            let [got, stderr] =
                [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            // A command may fail only where the page shows what it then prints.
            if lines(&got) != lines(&stdout) || (stdout.is_empty() && !output.status.success()) {
                let name = page.file_name().unwrap().display();
                faults += &format!(
                    "\n{name}:{line}: $ {command}\n-- shown:\n{stdout}-- got:\n{got}{stderr}"
                );
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert!(count > 10, "only {count} examples were found");
}
