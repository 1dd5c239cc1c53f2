package io.howdah.livy.internal;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What has been learnt of one batch, from Livy, YARN and a standalone master. Thread-safe. */
final class Trail {
  private final Servers servers;
  private volatile BatchId id;
  private volatile @Nullable BatchView view;
  private volatile @Nullable DriverNews driver;
  private volatile YarnApi.@Nullable Application application;
  private volatile @Nullable BatchLog keptLog;

  Trail(Servers servers, BatchId id) {
    this.servers = servers;
    this.id = id;
  }

  BatchId id() {
    return id;
  }

  /** Whether the view is of this batch. */
  boolean matches(BatchView other) {
    BatchView known = view;
    // Working out the mark of another client's batch takes a digest.
    return (known != null && known.hasSameIdentityAs(other)) || id.matches(other);
  }

  /** Livy's last word, which may be old. */
  Optional<BatchView> view() {
    return Optional.ofNullable(view);
  }

  /** YARN's last word, if it was ever asked. */
  Optional<YarnApi.Application> application() {
    return Optional.ofNullable(application);
  }

  Optional<DriverNews> driver() {
    return Optional.ofNullable(driver);
  }

  Optional<String> applicationId() {
    return application()
        .map(YarnApi.Application::id)
        .or(() -> view().map(BatchView::applicationId))
        .or(() -> Optional.ofNullable(id.applicationId()));
  }

  Optional<String> sparkUiUrl() {
    return application()
        .map(YarnApi.Application::trackingUrl)
        .or(() -> view().map(BatchView::sparkUiUrl));
  }

  Optional<String> name() {
    return view()
        .flatMap(BatchView::givenName)
        .or(
            () ->
                application()
                    .map(
                        app ->
                            BatchName.parse(app.name()).map(BatchName::given).orElse(app.name())));
  }

  /** Asks Livy; empty if it no longer holds the batch. */
  Optional<BatchView> askLivy() {
    return servers.livy().find(id).map(this::note);
  }

  BatchView note(BatchView seen) {
    view = seen;
    if (id.number() == BatchId.UNNUMBERED
        || (seen.applicationId() != null && id.applicationId() == null && id.tag().isEmpty())) {
      id = BatchId.of(seen);
    }
    if (seen.applicationId() == null) {
      hear(seen.logEnd());
    }
    return seen;
  }

  private synchronized void hear(List<String> log) {
    if (driver == null || driver.lastWord() == null) {
      DriverNews.in(log).ifPresent(news -> driver = news);
    }
  }

  /** Asks the ResourceManager, if the config names one. */
  Optional<YarnApi.Application> askYarn() {
    Optional<YarnApi.Application> found =
        servers.yarn().flatMap(yarn -> yarn.find(id, applicationId().orElse(null)));
    found.ifPresent(app -> application = app);
    return found;
  }

  /**
   * Looks for the driver on a standalone master, for when Livy's log is gone or does not name it.
   */
  void searchMaster() {
    if (driver == null && view().filter(BatchView::isOnYarn).isEmpty()) {
      servers
          .master()
          .flatMap(master -> id.tag().flatMap(master::driverOf))
          .ifPresent(found -> driver = new DriverNews(found, null));
    }
  }

  /** Asks the standalone master, if the config names one and the driver is known. */
  Optional<SparkMaster.Driver> askMaster() {
    return driver().flatMap(news -> servers.master().flatMap(master -> master.driver(news.id())));
  }

  /** The log from a line of the ring on. After this handle had the batch dropped, what was kept. */
  Optional<BatchLog> log(int firstLine) {
    // Entry 0 is a heading.
    return view()
        .or(this::askLivy)
        .flatMap(batch -> servers.livy().log(batch, firstLine == 0 ? 0 : firstLine + 1))
        .or(
            () ->
                Optional.ofNullable(keptLog)
                    .map(
                        kept ->
                            new BatchLog(
                                kept.output().stream().skip(firstLine).toList(), kept.notes())));
  }

  /** Reads the log, and keeps it for after Livy has dropped the batch. */
  List<String> keepLog() {
    Optional<BatchLog> log = log(0);
    log.ifPresent(whole -> keptLog = whole);
    List<String> lines = log.map(BatchLog::lines).orElse(List.of());
    if (applicationId().isEmpty()) {
      hear(lines);
    }
    return lines;
  }
}
