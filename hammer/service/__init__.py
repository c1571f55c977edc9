"""The gRPC daemon and its clients. Importing this package imports no grpc."""
