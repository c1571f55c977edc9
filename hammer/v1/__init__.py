"""The stubs that the build generates from proto/hammer/v1."""
