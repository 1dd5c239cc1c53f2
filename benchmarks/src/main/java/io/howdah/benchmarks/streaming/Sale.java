package io.howdah.benchmarks.streaming;

/** The bean of the JSON benchmark. */
public final class Sale {
  private String region = "";
  private String order = "";
  private long amount;

  public String getRegion() {
    return region;
  }

  public void setRegion(String region) {
    this.region = region;
  }

  public String getOrder() {
    return order;
  }

  public void setOrder(String order) {
    this.order = order;
  }

  public long getAmount() {
    return amount;
  }

  public void setAmount(long amount) {
    this.amount = amount;
  }
}
