//! Runs the examples in the manual as doc tests.

macro_rules! pages {
    ($($Name:ident: $path:literal),* $(,)?) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        pub struct $Name;
    )*};
}

pages! {
    Readme: "README.md",
    Frames: "docs/frames.md",
}
