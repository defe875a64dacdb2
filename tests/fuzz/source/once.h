#pragma once
#include "guarded.h"
#define ONCE 2
