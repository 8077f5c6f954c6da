use std::fmt;

/// What a test that uses a [`Harness`](crate::Harness) returns.
pub type TestResult<T = ()> = Result<T, TestError>;

/// Why a test cannot go on. `?` turns any error into one, and `Debug` shows its plain message.
#[derive(Clone, PartialEq, Eq)]
pub struct TestError(pub(super) String);

impl<E: std::error::Error> From<E> for TestError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for TestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for TestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
