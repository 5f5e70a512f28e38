add_executable(accuracy benchmarks/accuracy.cpp)
target_link_libraries(accuracy PRIVATE engine)
