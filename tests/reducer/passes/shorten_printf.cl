/* cldelta
global = [1]
[args]
out = { count = 2 }
*/
// gives: printf("%% %-9.3v2hlx.", (int2)(out[1]));
// gives: printf("%%%d .", out[0]);
// gives: printf("%%%d %v2hlx.", out[0], (int2)(out[1]));
// gives: printf("%d", out[0]);
// gives: printf("%%");
// never: printf("%%%d %-9.3v2hlx.", out[0]);
kernel void k(global int *out) {
  printf("%%%d %-9.3v2hlx.", out[0], (int2)(out[1]));
}
