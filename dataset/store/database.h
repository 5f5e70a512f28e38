#pragma once

#include "dataset/files/files.h"

#include <functional>
#include <memory>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace chainlook {

struct DamagedDatabase : FileError {
    DamagedDatabase(const fs::path& file, const std::string& cause)
        : FileError(file, cause + "; get the last backup with chainlook restore") {}
};

/// One SQLite connection, for one thread. Values are always bound, never spliced into SQL. Errors name the file.
class Database {
public:
    using Value = std::variant<int64_t, double, std::string_view>;
    using Values = std::initializer_list<Value>;

    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : m_statement(statement) {}
        [[nodiscard]] int64_t integer(int column) const;
        [[nodiscard]] double real(int column) const;
        [[nodiscard]] std::string text(int column) const;

    private:
        sqlite3_stmt* m_statement;
    };

    /// Makes the file if there is none. Where it cannot be written, this is a private copy of it.
    explicit Database(fs::path file);

    [[nodiscard]] const fs::path& file() const { return m_file; }
    [[nodiscard]] bool isReadOnly() const { return m_readOnly; }
    /// What SQLite's own checks find.
    [[nodiscard]] std::vector<std::string> damage() const;

    /// Runs one statement, and calls `onRow` for each row that it gives.
    void run(const std::string& sql, Values values = {}, const std::function<void(const Row&)>& onRow = {}) const;
    /// The first column of the last row, or 0 if there is none.
    [[nodiscard]] int64_t integer(const std::string& sql, Values values = {}) const;
    void runScript(const char* sql) const;
    /// Commits if `work` returns and rolls back if it throws. Inside another transaction it is part of that one.
    void transaction(const std::function<void()>& work) const;

private:
    void check(int status) const;
    void open(const std::string& name, int flags);

    fs::path m_file;
    bool m_readOnly;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_connection;
};

} // namespace chainlook
