//! What is seen in 2D: components, a display list and text.
