#include "platform/threads/thread_pool.h"

#include <atomic>
#include <mutex>
#include <thread>

#include "support/support.h"

namespace nebula::test {
namespace {

using namespace std::chrono_literals;

void pooled_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    thread_pool::run_loop(count, 1, [&](std::size_t begin, std::size_t /*end*/) { task(begin); });
}

/// Counts the threads that are in visit() at once.
struct Turnstile {
    std::atomic<int> inside = 0;
    std::atomic<int> most = 0;

    /// Stays until `company` threads have been here together, and then a little longer.
    void visit(int company) {
        const int now = ++inside;
        for (int seen = most; seen < now && !most.compare_exchange_weak(seen, now);) continue;
        const auto end = std::chrono::steady_clock::now() + 5s;
        do {
            std::this_thread::sleep_for(1ms);
        } while (most < company && std::chrono::steady_clock::now() < end);
        --inside;
    }
};

TEST(ParallelPool, CoversEachIndexOnceInLoopsWithinLoops) {
    for (const int threads : {1, 2, 8}) {
        std::vector<int> visits(20 * 30 * 101);
        thread_pool::with_limit(threads, [&] {
            pooled_for(20, [&](std::size_t i) {
                pooled_for(30, [&](std::size_t j) {
                    thread_pool::run_loop(101, 7, [&](std::size_t begin, std::size_t end) {
                        EXPECT_EQ(begin % 7, 0U);
                        EXPECT_EQ(end, std::min<std::size_t>(begin + 7, 101));
                        for (std::size_t k = begin; k < end; ++k) ++visits[(i * 30 + j) * 101 + k];
                    });
                });
            });
        });
        EXPECT_EQ(std::ranges::count(visits, 1), std::ssize(visits)) << threads;
    }
}

TEST(ParallelPool, UsesAsManyThreadsAsItMayAndNoMore) {
    for (const int threads : {1, 3, 8}) {
        Turnstile all;
        thread_pool::with_limit(threads, [&] {
            pooled_for(2, [&](std::size_t /*i*/) {
                thread_pool::with_limit(
                    100, [&] { pooled_for(40, [&](std::size_t /*j*/) { all.visit(threads); }); });
            });
        });
        EXPECT_EQ(all.most, threads);
    }
}

TEST(ParallelPool, KeepsAnInnerLimitAndTheOuterOneTogether) {
    Turnstile all;
    std::array<Turnstile, 3> parts;
    thread_pool::with_limit(5, [&] {
        pooled_for(parts.size(), [&](std::size_t i) {
            thread_pool::with_limit(2, [&] {
                pooled_for(40, [&](std::size_t /*j*/) {
                    parts[i].visit(1);
                    all.visit(5);
                });
            });
        });
    });
    EXPECT_EQ(all.most, 5);
    for (const Turnstile& part : parts) EXPECT_LE(part.most, 2);
}

// Only the caller reports progress, so a loop that it had no part in could not be canceled.
TEST(ParallelPool, GivesTheCallerTheFirstRange) {
    thread_pool::with_limit(4, [&, caller = std::this_thread::get_id()] {
        for (int round = 0; round < 200; ++round) {
            pooled_for(2, [&](std::size_t i) {
                EXPECT_TRUE(i > 0 || std::this_thread::get_id() == caller);
            });
        }
    });
}

TEST(ParallelPool, PassesOnAWorkersExceptionAndStopsEarly) {
    thread_pool::with_limit(4, [&, caller = std::this_thread::get_id()] {
        std::atomic<int> begun = 0;
        const auto fail_on_a_worker = [&](std::size_t /*i*/) {
            ++begun;
            if (std::this_thread::get_id() != caller)
                pooled_for(3, [](std::size_t /*j*/) { throw Failure("no"); });
            std::this_thread::sleep_for(1ms);
        };
        EXPECT_THROW(pooled_for(10'000, fail_on_a_worker), Failure);
        EXPECT_LT(begun, 5000);

        Turnstile after;
        pooled_for(8, [&](std::size_t /*i*/) { after.visit(4); });
        EXPECT_EQ(after.most, 4);
    });
}

// As when a planet is built on first use, under a lock, by a loop of its own.
TEST(ParallelPool, NeverHandsAWaitingThreadWorkFromOutsideItsLoop) {
    std::recursive_mutex building;
    int builders = 0;
    thread_pool::with_limit(6, [&] {
        pooled_for(100, [&](std::size_t /*i*/) {
            const std::unique_lock lock(building, std::try_to_lock);
            if (!lock) return std::this_thread::sleep_for(2ms);
            EXPECT_EQ(++builders, 1);
            pooled_for(2, [](std::size_t j) { std::this_thread::sleep_for(j == 0 ? 3ms : 9ms); });
            --builders;
        });
    });
}

// MinGW runs such a destructor after it has freed the variable, which corrupts the heap.
TEST(Platforms, NoThreadLocalVariableHasADestructor) {
    const std::string needed = Workspace().must_run(
        "nm --undefined-only '" + build_folder().string() + "'/src/libnebula_*.a");
    EXPECT_THAT(needed, HasSubstr("__cxa_throw"));
    EXPECT_FALSE(needed.find("__cxa_thread_atexit") != needed.npos);
}

}  // namespace
}  // namespace nebula::test
