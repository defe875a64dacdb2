/* cldelta
global = [4]
local = [2]
offset = [1]
options = "-DQUOTE='q'"

[args]
out = { count = 4 }
tickets = { count = 4, uninitialized = true }
counter = [10]
again = { alias = "counter" }
halves = { count = 4 }
in = [1.5, 2.25, 9, 16]
nothing = "null"
scratch = { count = 2 }
given = [-3, 0.5]
*/
// Text that must stay text: " ' \n %s @source@ ??= """ !*/ é
typedef struct { char c; float f; } pair;
typedef struct { pair copy; float root; ulong big; float nan; } result;

kernel void k(global result *out, global int *tickets, global int *counter, global int *again,
              global half *halves, constant float *in, global int *nothing, local int *scratch, pair given) {
  size_t i = get_global_id(0) - 1;
  scratch[get_local_id(0)] = "\"\\"[i & 1] + QUOTE;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = (result){given, sqrt(in[i]), ULONG_MAX - scratch[0] - (nothing != 0), NAN};
  tickets[i] = atomic_inc(again);
  vstore_half(-in[i], i, halves);
}
