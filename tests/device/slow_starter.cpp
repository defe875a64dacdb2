// Preloaded into a worker, it uses the disk cache as Mesa 26 does while it loads: it looks for an
// entry, and if that is missing, writes it from another thread, some time later.
#include <dlfcn.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>
#include <thread>

namespace {

void start_slowly() {
  namespace fs = std::filesystem;
  const fs::path entry = fs::path(getenv("MESA_SHADER_CACHE_DIR")) / "mesa_shader_cache/5c/6b1c12";
  std::string text;
  std::getline(std::ifstream(entry), text);
  std::fputs(text == "library" ? "found\n" : "prepared\n", stderr);
  if (text == "library") return;
  create_directories(entry.parent_path());
  std::this_thread::sleep_for(std::chrono::seconds(1));
  std::thread([entry] {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
    while (std::chrono::steady_clock::now() < end) continue;
    std::ofstream(entry) << "library";
  }).detach();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): it stands in for OpenCL's
extern "C" int clGetPlatformIDs(unsigned room, void* platforms, unsigned* count) {
  static std::once_flag once;
  std::call_once(once, start_slowly);
  return reinterpret_cast<decltype(&clGetPlatformIDs)>(dlsym(RTLD_NEXT, "clGetPlatformIDs"))(
      room, platforms, count);
}
