package io.howdah.hadoop;

import io.howdah.contract.DesignRules;

class DesignTest extends DesignRules {
  DesignTest() {
    super("io.howdah.hadoop");
  }
}
