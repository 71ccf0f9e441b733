id: rust
name: Rust
manifests: [Cargo.toml]
