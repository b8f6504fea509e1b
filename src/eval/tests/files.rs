use std::fs;

use super::{check_with, evaluate_in, summary};

/// `repository` beside a file that lies outside it.
fn layout() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    let files = [
        ("outside.txt", "CANARY"),
        ("repository/a.txt", "text"),
        ("repository/.git/config", "CANARY"),
        ("repository/deep/hello.tftpl", "Hello, ${name}%{ if false }${spare}%{ endif }"),
        ("repository/again.tftpl", r#"${templatefile("again.tftpl", {})}!"#),
    ];
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn check_in(root: &tempfile::TempDir, table: &str) {
    check_with(table, |text| summary(evaluate_in(&root.path().join("repository"), text)));
}

#[test]
fn reads_within_the_repository() {
    let table = r#"
        file("deep/../a.txt") ==> "text"
        file("none") ==> error invalid-call
        file("deep") ==> error invalid-call
        [fileexists("a.txt"), fileexists("none")] ==> [true,false]
        fileset(".", "*/*.tftpl") ==> ["deep/hello.tftpl"]
        fileset(".", "*.t*") ==> ["a.txt","again.tftpl"]
        fileset(".", "deep/**") ==> ["deep/hello.tftpl"]
        fileset("deep", "../deep/*") ==> ?set(string)
        templatefile("deep/hello.tftpl", { name = "you", spare = 1 }) ==> "Hello, you"
        templatefile("deep/hello.tftpl", { name = "you" }) ==> error invalid-call
        templatefile("deep/hello.tftpl", { name = [], spare = 1 }) ==> error invalid-call
        templatefile("again.tftpl", {}) ==> unchecked
        "#;
    check_in(&layout(), table);
}

#[test]
fn reads_nothing_outside() {
    let table = r#"
        file("../outside.txt") ==> unchecked
        file("../none") ==> error invalid-call
        filesha1(".git/config") ==> unchecked
        fileexists("../outside.txt") ==> unchecked
        fileset("..", "*") ==> unchecked
        templatefile("../outside.txt", {}) ==> unchecked
        "#;
    check_in(&layout(), table);
}

#[cfg(unix)]
#[test]
fn follows_no_link_out_and_opens_no_special_file() {
    let root = layout();
    std::os::unix::fs::symlink("..", root.path().join("repository/up")).unwrap();
    std::os::unix::fs::symlink("loop", root.path().join("repository/loop")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(root.path().join("repository/socket")).unwrap();
    let table = r#"
        file("up/outside.txt") ==> unchecked
        file("up/repository/a.txt") ==> "text"
        file("loop") ==> unchecked
        file("socket") ==> unchecked
        fileset(".", "**") ==> unchecked
        "#;
    check_in(&root, table);
}
