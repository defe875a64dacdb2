#define TILE 8

typedef struct {
  int gain, delay, muted;
} Channel;
