packages:
  - packages/*
  - examples
  - test

# The packages name each other as optional peers, which must never be fetched from a registry.
autoInstallPeers: false

# Their scripts only check a binary, and how dependents spell their version ranges.
ignoredBuiltDependencies:
  - esbuild
  - protobufjs
