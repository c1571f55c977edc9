"""Many proof attempts: problem sets, process and Ray pools, journals and plots."""
