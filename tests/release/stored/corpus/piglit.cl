/*!
[config]
name: two tests
kernel_name: k
dimensions: 1
global_size: 1 0 0

[test]
name: three
arg_out: 0 buffer int[1] 2
arg_in: 1 int 3

[test]
name: five
arg_out: 0 buffer int[1] 3
arg_in: 1 int 5
!*/
kernel void k(global int *out, int n) { *out = hadd(n, 2); }
