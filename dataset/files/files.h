#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace chainlook {

namespace fs = std::filesystem;

/// A failure that names its file: "PATH: cause".
class FileError : public std::runtime_error {
public:
    FileError(const fs::path& path, const std::string& cause) : std::runtime_error(path.string() + ": " + cause) {}
};

constexpr uintmax_t megabyte = 1U << 20U;

/// The whole of a regular file. Larger ones than `limit` bytes are refused unread.
std::string readFile(const fs::path& path, uintmax_t limit = 512 * megabyte);

/// The first `size` bytes of a regular file, or all of a shorter one.
std::string readFileStart(const fs::path& path, uintmax_t size);

/// Writes the file, and its folders, so that a crash leaves either the old content or the new. `durable` also waits
/// for the disk, so that a power cut does.
void writeFile(const fs::path& path, std::string_view bytes, bool durable = true);

/// Waits until all that was written to the disk which holds `folder` is on it.
void flushDisk(const fs::path& folder);

enum class Lock : uint8_t { Shared, Exclusive };
/// Locks a file or folder until the result is destroyed or the process dies. Null if another holds it.
std::shared_ptr<void> tryLock(const fs::path& path, Lock kind);

std::string lowerCase(std::string text);

/// A file or folder that ships with the program, by its name under resources/.
fs::path resourcePath(const std::string& name);
/// The folder that holds the running program.
fs::path programFolder();

} // namespace chainlook
