//! What is seen in 3D: components and meshes.
