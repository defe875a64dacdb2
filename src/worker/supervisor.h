#pragma once

namespace cldelta::worker {

/// Speaks the protocol on the standard streams until the input ends. The driver runs in a second
/// process, so that this one can time it, report its death, and clean up after it and after
/// cldelta.
void supervise();

}  // namespace cldelta::worker
