#include "dataset/store/database.h"

#include <format>
#include <sqlite3.h>
#include <unistd.h>

namespace chainlook {
namespace {

constexpr int patienceMilliseconds = 10'000;

bool isWriteProtected(const fs::path& file) {
    return fs::exists(file) &&
           (::access(file.c_str(), W_OK) != 0 || ::access(fs::absolute(file).parent_path().c_str(), W_OK) != 0);
}

int bindValue(sqlite3_stmt* statement, int index, const Database::Value& value) {
    if (const auto* integer = std::get_if<int64_t>(&value)) {
        return sqlite3_bind_int64(statement, index, *integer);
    }
    if (const auto* real = std::get_if<double>(&value)) {
        return sqlite3_bind_double(statement, index, *real);
    }
    const auto text = std::get<std::string_view>(value);
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
}

} // namespace

int64_t Database::Row::integer(int column) const {
    return sqlite3_column_int64(m_statement, column);
}

double Database::Row::real(int column) const {
    return sqlite3_column_double(m_statement, column);
}

std::string Database::Row::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(m_statement, column));
}

Database::Database(fs::path file)
    : m_file(std::move(file)), m_readOnly(isWriteProtected(m_file)), m_connection(nullptr, sqlite3_close_v2) {
    if (!m_readOnly) {
        open(m_file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
        return;
    }
    // SQLite makes files even to read, unless it is told that nothing can change. The copy can be migrated.
    std::string address = "file:";
    for (const unsigned char c : m_file.native()) {
        address += std::format("%{:02x}", c);
    }
    open(address + (fs::exists(m_file.string() + "-wal") ? "" : "?immutable=1"),
         SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    const auto original = std::move(m_connection);
    open("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    sqlite3_backup* copy = sqlite3_backup_init(m_connection.get(), "main", original.get(), "main");
    sqlite3_backup_step(copy, -1);
    check(sqlite3_backup_finish(copy));
}

void Database::open(const std::string& name, int flags) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
    m_connection.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, patienceMilliseconds);
}

void Database::check(int status) const {
    if (status == SQLITE_READONLY) {
        throw FileError(m_file.parent_path(), "the project is read-only; to change it, copy it to where you may write");
    }
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
        throw DamagedDatabase(m_file, sqlite3_errstr(status));
    }
    if (status != SQLITE_OK && status != SQLITE_DONE) {
        throw FileError(m_file, sqlite3_errmsg(m_connection.get()));
    }
}

std::vector<std::string> Database::damage() const {
    std::vector<std::string> found;
    run("PRAGMA integrity_check(10)", {}, [&](const Row& row) {
        if (row.text(0) != "ok") {
            found.push_back("the database is damaged: " + row.text(0));
        }
    });
    if (const int64_t orphans = integer("SELECT count(*) FROM pragma_foreign_key_check"); orphans > 0) {
        found.push_back(std::format("the database has {} rows of marks whose photo is missing from it", orphans));
    }
    return found;
}

void Database::run(const std::string& sql, Values values, const std::function<void(const Row&)>& onRow) const {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(m_connection.get(), sql.c_str(), -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement, sqlite3_finalize);
    int index = 0;
    for (const Value& value : values) {
        check(bindValue(statement, ++index, value));
    }
    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        if (onRow) {
            onRow(Row(statement));
        }
    }
    check(status);
}

int64_t Database::integer(const std::string& sql, Values values) const {
    int64_t result = 0;
    run(sql, values, [&](const Row& row) { result = row.integer(0); });
    return result;
}

void Database::runScript(const char* sql) const {
    check(sqlite3_exec(m_connection.get(), sql, nullptr, nullptr, nullptr));
}

void Database::transaction(const std::function<void()>& work) const {
    if (sqlite3_get_autocommit(m_connection.get()) == 0) {
        work();
        return;
    }
    runScript("BEGIN IMMEDIATE");
    try {
        work();
        runScript("COMMIT");
    } catch (...) {
        // After some errors SQLite has rolled back by itself, and then this fails harmlessly.
        sqlite3_exec(m_connection.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

} // namespace chainlook
