#pragma once

#include "training/loop/team.h"

namespace chainlook {

/// The processes that mpiexec or srun started. Call it once, and `leaveTeam` after the work has gone well; a process
/// that exits without that ends the others too.
Team joinTeam();
void leaveTeam();

} // namespace chainlook
