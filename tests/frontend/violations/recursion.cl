int odd(int n);
int even(int n) { return n == 0 || odd(n - 1); }
int odd(int n) { return n != 0 && even(n - 1); }  // recursion
int never_called(int n) { return never_called(n); }  // recursion
kernel void k(global int *out) { out[0] = even(2) + even(4); }
