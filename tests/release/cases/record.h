typedef struct {
  char a;
  long b;
} record;
