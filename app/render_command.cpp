#include "app/commands.h"
#include "training/client/worker_client.h"

#include <unistd.h>

namespace chainlook {

bool renderInWorker(char** argv) {
    ::execv(workerProgram().c_str(), argv);
    throw FileError(workerProgram(), std::generic_category().message(errno));
}

} // namespace chainlook
