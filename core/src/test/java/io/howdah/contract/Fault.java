package io.howdah.contract;

import java.util.List;

/** What a {@link FaultyProxy} can do to one request. */
public enum Fault {
  /** The connection is reset, and the server never sees the request. */
  RESET,
  /** The request goes no further from here on, and the connection stays open. */
  STALLED_REQUEST,
  /** The server carries the request out, and the connection is reset in place of the reply. */
  LOST_REPLY,
  /** The server carries the request out, and no reply ever comes. */
  STALLED_REPLY,
  /** The connection ends in the middle of the reply. */
  HALF_REPLY,
  /** Like {@link #LOST_REPLY}, and the proxy is then {@linkplain FaultyProxy#down down}. */
  CRASH,
  /** HTTP 502, and the server never sees the request. */
  BAD_GATEWAY,
  /** HTTP 504, after the server has carried the request out. */
  GATEWAY_TIMEOUT,
  /** HTTP 429 with {@code Retry-After: 1}, and the server never sees the request. */
  TOO_MANY_REQUESTS;

  /** The faults of any protocol that pass by themselves. */
  public static final List<Fault> OF_TCP = List.of(RESET, LOST_REPLY, HALF_REPLY, STALLED_REPLY);

  public static final List<Fault> OF_HTTP =
      List.of(
          RESET,
          LOST_REPLY,
          HALF_REPLY,
          STALLED_REPLY,
          BAD_GATEWAY,
          GATEWAY_TIMEOUT,
          TOO_MANY_REQUESTS);

  boolean reachesServer() {
    return this != RESET
        && this != STALLED_REQUEST
        && this != BAD_GATEWAY
        && this != TOO_MANY_REQUESTS;
  }
}
