#include "dataset/files/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <format>
#include <sys/file.h>

namespace chainlook {
namespace {

/// An open file, whose failures are reported under `name`.
class Descriptor {
public:
    Descriptor(const fs::path& path, int flags, fs::path name)
        : m_name(std::move(name)), m_number(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
        check(m_number);
    }
    ~Descriptor() { ::close(m_number); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    size_t read(char* into, size_t size) const { return check(::read(m_number, into, size)); }
    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            bytes.remove_prefix(check(::write(m_number, bytes.data(), bytes.size())));
        }
    }
    /// Where the file system has no locks, nobody holds one.
    [[nodiscard]] bool tryLock(int kind) const {
        return ::flock(m_number, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    }
    void syncDisk() const { check(::syncfs(m_number)); }
    void sync() const { check(::fsync(m_number)); }

private:
    size_t check(ssize_t result) const { // NOLINT(modernize-use-nodiscard): it is mostly called to throw.
        if (result < 0) {
            throw FileError(m_name, std::generic_category().message(errno));
        }
        return result;
    }

    fs::path m_name;
    int m_number;
};

uintmax_t sizeOf(const fs::path& path) {
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (error) {
        throw FileError(path, error.message());
    }
    return size;
}

} // namespace

std::string readFile(const fs::path& path, uintmax_t limit) {
    if (sizeOf(path) > limit) {
        throw FileError(path, std::format("the file is larger than the limit of {} MB", limit / megabyte));
    }
    return readFileStart(path, limit);
}

std::string readFileStart(const fs::path& path, uintmax_t size) {
    size = std::min(size, sizeOf(path));
    const Descriptor file(path, O_RDONLY, path);
    std::string bytes(size, '\0');
    size_t filled = 0;
    while (const size_t got = file.read(bytes.data() + filled, size - filled)) {
        filled += got;
    }
    bytes.resize(filled);
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes, bool durable) {
    static std::atomic<int> serial;
    const fs::path folder = fs::absolute(path).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw FileError(folder, error.message());
    }
    const fs::path draft = folder / std::format(".draft-{}-{}", ::getpid(), serial++);
    try {
        const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC, path);
        file.write(bytes);
        if (durable) {
            file.sync();
        }
        fs::rename(draft, path, error);
        if (error) {
            throw FileError(path, error.message());
        }
    } catch (...) {
        fs::remove(draft, error);
        throw;
    }
    if (durable) {
        Descriptor(folder, O_RDONLY, path).sync();
    }
}

void flushDisk(const fs::path& folder) {
    Descriptor(folder, O_RDONLY, folder).syncDisk();
}

std::shared_ptr<void> tryLock(const fs::path& path, Lock kind) {
    auto file = std::make_shared<Descriptor>(path, O_RDONLY, path);
    return file->tryLock(kind == Lock::Shared ? LOCK_SH : LOCK_EX) ? file : nullptr;
}

std::string lowerCase(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return text;
}

fs::path programFolder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path resourcePath(const std::string& name) {
    return programFolder().parent_path() / "share/chainlook" / name;
}

} // namespace chainlook
