"""What runs inside a worker process. It never imports grpc."""
