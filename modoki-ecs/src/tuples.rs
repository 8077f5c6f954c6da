/// Calls `$each!(T0 0, T1 1, ...)` for tuples of 0 to 16 members.
macro_rules! for_tuples {
    ($each:ident) => {
        for_tuples!(@ $each [] T0 0, T1 1, T2 2, T3 3, T4 4, T5 5, T6 6, T7 7, T8 8, T9 9, T10 10,
            T11 11, T12 12, T13 13, T14 14, T15 15,);
    };
    (@ $each:ident [$($T:ident $i:tt,)*] $($Next:ident $next:tt, $($rest:tt)*)?) => {
        $each!($($T $i),*);
        for_tuples!(@next $each [$($T $i,)*] $($Next $next, $($rest)*)?);
    };
    (@next $each:ident [$($done:tt)*]) => {};
    (@next $each:ident [$($done:tt)*] $Next:ident $next:tt, $($rest:tt)*) => {
        for_tuples!(@ $each [$($done)* $Next $next,] $($rest)*);
    };
}
