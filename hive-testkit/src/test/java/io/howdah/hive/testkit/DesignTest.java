package io.howdah.hive.testkit;

import io.howdah.contract.DesignRules;

class DesignTest extends DesignRules {
  DesignTest() {
    super("io.howdah.hive.testkit");
  }
}
