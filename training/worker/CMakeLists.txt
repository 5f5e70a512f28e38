chainlook_library(worker SOURCES render_job.cpp server.cpp train_job.cpp PUBLIC engine render)
add_executable(chainlook-worker main.cpp)
target_link_libraries(chainlook-worker PRIVATE worker CLI11::CLI11)

chainlook_library(mpi_team SOURCES mpi_team.cpp PRIVATE MPI::MPI_CXX)
add_executable(chainlook-mpi mpi_main.cpp)
target_link_libraries(chainlook-mpi PRIVATE mpi_team worker)
