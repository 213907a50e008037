packages:
  - packages/*
  - examples
  - test

# The packages name each other as optional peers, which must never be fetched from a registry.
autoInstallPeers: false

# Its script only checks how dependents spell their version ranges.
ignoredBuiltDependencies:
  - protobufjs
