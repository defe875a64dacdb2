// simulated: SIGABRT in the build
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      if (out[0]++) goto done;
  done:;
}
