/* cldelta
global = [10]
local = [10]

[args]
given = [7.0, 9.0]
out = { count = 10 }

[expect]
out = { repeat = [7.0, 9.0, 6.0, 8.0], ulp = 3 }
*/
// AMD Juniper: the private array overwrites the argument, giving 36, 64, 6, 8. It needs the loop.
typedef struct {
  float values[2];
} pair;

typedef struct {
  float copied[2];
  float roots[2];
} result;

kernel void copy_and_root(pair given, global result *out) {
  size_t id = get_global_id(0);
  float squares[2];
  squares[0] = 36.0f;
  squares[1] = 64.0f;
  out[id].copied[0] = given.values[0];
  out[id].copied[1] = given.values[1];
  for (int i = 0; i < 2; i++)
    out[id].roots[i] = sqrt(squares[i]);
}
