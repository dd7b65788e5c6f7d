package quire.core.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import quire.core.Settings;

/** A failure at any point of parallel work reaches the caller, and leaves nobody waiting. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParallelTest {
  private static final int TASKS = 12;
  private final Error failure = new OutOfMemoryError("injected");
  private final int threads = Settings.threads();

  @BeforeEach
  void crowd() {
    Settings.threads(4);
  }

  @AfterEach
  void restore() {
    Settings.threads(threads);
  }

  @Test
  void tasksThatWaitForEachOtherAreReleased() {
    for (int window : List.of(1, 2, TASKS)) {
      // A worker is made once at least, and each task passes three more points.
      for (int point = 0; point <= 3 * TASKS; point++) {
        AtomicInteger left = new AtomicInteger(point);
        Runnable hazard =
            () -> {
              if (left.getAndDecrement() == 0) {
                throw failure;
              }
            };
        AtomicInteger turn = new AtomicInteger();
        assertThatThrownBy(
                () ->
                    Parallel.<Integer>ordered(
                        "chained",
                        TASKS,
                        window,
                        () -> {
                          hazard.run();
                          return task -> {
                            Parallel.awaitEarlier(task, () -> turn.get() == task);
                            hazard.run();
                            turn.incrementAndGet();
                            Parallel.wake();
                            hazard.run();
                            return task;
                          };
                        },
                        task -> hazard.run()))
            .isSameAs(failure);
      }
    }
  }

  @Test
  void workBeneathLazyValuesThatManyTasksWaitForStillGetsAHelper() {
    Settings.threads(2);
    CyclicBarrier both = new CyclicBarrier(2);
    Set<Thread> met = ConcurrentHashMap.newKeySet();
    Runnable work =
        () ->
            Parallel.forEach(
                "meeting",
                2,
                task -> {
                  assertThatCode(() -> both.await(20, TimeUnit.SECONDS)).doesNotThrowAnyException();
                  met.add(Thread.currentThread());
                });
    for (int depth = 0; depth < 6; depth++) {
      Runnable inner = work;
      Once<Boolean> value =
          new Once<>(
              () -> {
                // Helpers have time to come and wait.
                LockSupport.parkNanos(30_000_000);
                inner.run();
                return true;
              });
      work = () -> Parallel.forEach("forcing", 100, task -> value.get());
    }
    work.run();
    assertThat(met).hasSize(2);
  }

  @Test
  void aLazyValueThatFailsIsTriedAgainByThoseWhoWaited() {
    AtomicInteger tries = new AtomicInteger();
    Once<Integer> value =
        new Once<>(
            () -> {
              if (tries.incrementAndGet() == 1) {
                throw failure;
              }
              return 7;
            });
    IntConsumer force = task -> assertThat(value.get()).isEqualTo(7);
    assertThatThrownBy(() -> Parallel.forEach("forcing", TASKS, force)).isSameAs(failure);
    Parallel.forEach("forcing", TASKS, force);
    assertThat(tries).hasValue(2);
  }

  @Test
  void aFailureCrossesTheThreadsOfADeepChain() {
    Once<Integer> chain =
        new Once<>(
            () -> {
              throw failure;
            });
    for (int i = 0; i < 600; i++) {
      chain = new Once<>(chain);
    }
    assertThatThrownBy(chain::get).isSameAs(failure);
    assertThat(Parallel.isNested()).isFalse();
  }
}
