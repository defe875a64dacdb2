#pragma once

#include <chrono>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace cldelta::tests {

/// The live processes with this NAME=VALUE in their environment, which is how a test finds all that
/// it started, at any depth.
inline std::vector<int> processes_marked(const std::string& setting) {
  std::vector<int> found;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const int pid = std::atoi(entry.path().filename().c_str());
    std::ostringstream environment;
    if (pid != 0) environment << std::ifstream(entry.path() / "environ").rdbuf();
    if (environment.str().find(setting + '\0') != std::string::npos) found.push_back(pid);
  }
  return found;
}

/// Whether the condition comes true within a minute.
template <class Condition>
bool eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return true;
}

}  // namespace cldelta::tests
