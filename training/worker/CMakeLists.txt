add_executable(chainlook-worker main.cpp render_job.cpp server.cpp train_job.cpp)
target_link_libraries(chainlook-worker PRIVATE engine render CLI11::CLI11)
