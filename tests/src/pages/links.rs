//! Relative links lead to files and headings that are there.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::{Folder, repository};

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_string_lossy();
        if name.ends_with(".md") {
            pages.push(path);
        } else if path.is_dir() && !["target", "node_modules", "dist", ".git"].contains(&&*name) {
            pages.extend(pages_under(&path));
        }
    }
    pages
}

fn relative_links(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let links = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    links.filter(|link| !link.contains(':')).map(|link| link.to_string()).collect()
}

/// As GitHub makes them of headings, but for the numbers that it gives to repeats.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|it| it.is_alphanumeric() || " -_".contains(it));
                anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn broken_links(page: &Path) -> Vec<String> {
    let is_broken = |link: &String| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|it| it == anchor)
    };
    relative_links(page).into_iter().filter(is_broken).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let pages = pages_under(repository());
    assert!(pages.contains(&repository().join("docs/README.md")));
    let broken = pages.iter().map(|page| (page, broken_links(page)));
    let broken: Vec<_> = broken.filter(|(_, links)| !links.is_empty()).collect();
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let page = "# A `b`, c's\n[1](#a-b-cs) [2](#d) ![3](e.png) [4](f.md#g) [5](f.md#h) `[6](i)`";
    let folder = Folder::with(&[("page.md", page), ("f.md", "## G\n```sh\n# h\n```")]);
    assert_eq!(broken_links(&folder.path("page.md")), ["#d", "e.png", "f.md#h"]);
}

#[test]
fn the_index_lists_every_page() {
    let docs = repository().join("docs");
    let listed: Vec<_> =
        relative_links(&docs.join("README.md")).iter().map(|link| docs.join(link)).collect();
    let mut missing = pages_under(&docs);
    missing.retain(|page| !listed.contains(page) && !page.ends_with("README.md"));
    assert!(missing.is_empty(), "add these to docs/README.md: {missing:#?}");
}
