cmake_minimum_required(VERSION 3.16)
project(driver CXX)
find_package(Qt6 REQUIRED COMPONENTS Scxml)
add_executable(driver driver.cpp)
target_link_libraries(driver PRIVATE Qt6::Scxml)
# The expression keeps a generator with several configurations from adding a folder.
set_target_properties(driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_SOURCE_DIR}>")
