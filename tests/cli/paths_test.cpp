#include "cli/program.h"

namespace cldelta::cli {
namespace {

class Paths : public tests::ProgramTest {
 protected:
  Paths() { write("k.cl", "kernel void k(global int *out) { *out = 1; }"); }
};

TEST_F(Paths, AnOutputsFolderIsMade) {
  json({"check", "k.cl", "--device", "none", "--save", "a/b/case.cl"});
  json({"export", "a/b/case.cl", "--format", "c", "-o", "c/d/repro.c"});
  EXPECT_TRUE(exists(path("c/d/repro.c")));
}

TEST_F(Paths, AFileAndAFolderAreNotTakenForEachOther) {
  expect_error({"export", ".", "--format", "c", "-o", "repro.c"}, ". is a folder");
  expect_error({"export", "k.cl", "--format", "c", "-o", "."}, ". is a folder");
  expect_error({"regress", "k.cl", "--device", "none", "--junit", "."}, ". is a folder");
  expect_error({"check", "k.cl", "--device", "none", "--save", "k.cl/a.cl"}, "k.cl: Not a dir");
}

TEST_F(Paths, AnEndlessInputIsRefused) {
  expect_error({"check", "/dev/zero", "--device", "none"}, "larger than the limit of 64 MiB");
}

}  // namespace
}  // namespace cldelta::cli
