//! From what a person calls a game to names that cargo, Android and iOS accept.

const LONGEST: usize = 48;
/// What Rust, cargo or Windows keeps for itself.
const NO_PACKAGE: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let \
    loop macro match mod move mut override priv proc-macro pub ref return self static std struct \
    super test trait true try type typeof unsafe unsized use virtual where while yield \
    aux con nul prn";
/// Java's keywords. An app's id is also the name of its package on Android.
const NO_SEGMENT: &str = "abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short \
    static strictfp super switch synchronized this throw throws transient true try void volatile \
    while";
/// Letters with accents, each group after its plain spelling.
const PLAIN: &str = "a:àáâãäåāăą ae:æ c:çćč d:ðďđ e:èéêëēėęě g:ğ i:ìíîïīı l:ł n:ñńň o:òóôõöøōő \
    oe:œ r:ř s:śşšș ss:ß t:ťț u:ùúûüūůű y:ýÿ z:źżž";

/// Such as `sky-hopper`.
pub(super) fn package(title: &str) -> String {
    let mut name = words(title).join("-");
    name.truncate(LONGEST);
    let name = name.trim_end_matches('-');
    let is_device = matches!(name.as_bytes(), [b'c', b'o', b'm', n] | [b'l', b'p', b't', n]
        if n.is_ascii_digit());
    let is_the_engines = name.split('-').next() == Some("modoki");
    match name {
        "" => "my-game".to_owned(),
        _ if is_device || is_the_engines || !is_free(name, NO_PACKAGE) => format!("my-{name}"),
        _ => name.to_owned(),
    }
}

/// Such as `com.example.skyhopper`. Android forbids `-`, and iOS `_`.
pub(super) fn app_id(package: &str) -> String {
    let name = package.replace('-', "");
    format!("com.example.{}{name}", if is_free(&name, NO_SEGMENT) { "" } else { "my" })
}

fn is_free(name: &str, reserved: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic())
        && !reserved.split(' ').any(|it| it == name)
}

fn words(title: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in title.to_lowercase().chars() {
        let groups = || PLAIN.split(' ').filter_map(|group| group.split_once(':'));
        match letter {
            'a'..='z' | '0'..='9' => plain.push(letter),
            // Apostrophes, and accents as macOS spells them, are inside a word.
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            _ => plain += groups().find(|it| it.1.contains(letter)).map_or(" ", |it| it.0),
        }
    }
    plain.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_package_and_an_app_id() {
        for (title, name, last) in [
            ("Sky  Hopper_2!", "sky-hopper-2", "skyhopper2"),
            ("Zoë's Straße", "zoes-strasse", "zoesstrasse"),
            ("Cafe\u{301}s", "cafes", "cafes"),
            ("もどき", "my-game", "mygame"),
            ("2048", "my-2048", "my2048"),
            ("Match", "my-match", "mymatch"),
            ("test", "my-test", "mytest"),
            ("proc_macro", "my-proc-macro", "myprocmacro"),
            ("modoki", "my-modoki", "mymodoki"),
            ("modoki_editor", "my-modoki-editor", "mymodokieditor"),
            ("COM1", "my-com1", "mycom1"),
            ("catch", "catch", "mycatch"),
            ("instance of", "instance-of", "myinstanceof"),
        ] {
            assert_eq!(package(title), name);
            assert_eq!(app_id(name), format!("com.example.{last}"));
        }
        assert_eq!(package(&"abc ".repeat(99)), ["abc"; 12].join("-"));
    }
}
