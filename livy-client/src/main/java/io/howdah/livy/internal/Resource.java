package io.howdah.livy.internal;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** A file of a batch. */
public sealed interface Resource {
  /** The name under which the job finds it. */
  String name();

  /** One of the caller's, to be staged. */
  record Local(Path file) implements Resource {
    @Override
    public String name() {
      return String.valueOf(file.getFileName());
    }
  }

  /** One that the server can read, as the user wrote it. */
  record Remote(String text) implements Resource {
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");
    private static final Pattern ILLEGAL =
        Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%/:@#?*=&;+$!'()~,.\\[\\]-]");

    @Override
    public String name() {
      return text.substring(Math.max(text.lastIndexOf('/'), text.lastIndexOf('#')) + 1);
    }

    boolean isAbsolute() {
      return text.startsWith("/") || SCHEME.matcher(text).lookingAt();
    }

    /** With what a URI may not hold escaped. Escapes that are there already are kept. */
    String uri() {
      return ILLEGAL.matcher(text).replaceAll(found -> Endpoint.encode(found.group()));
    }

    /** Livy's Session.resolveURI decodes a path that has no scheme, and then parses it again. */
    String forLivy() {
      return text.startsWith("/") ? uri().replace("%", "%25") : uri();
    }
  }
}
