package io.howdah.streaming.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.streaming.Sale;
import io.howdah.streaming.internal.kafka.MalformedRecord;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BeansTest {
  private static final Decoder<Sale> JSON = Beans.json(Sale.class);
  private static final Decoder<Sale> CSV = Beans.csv(Sale.class, ',', List.of("region", "amount"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"region\":\"north\",\"amount\":7}",
        "\uFEFF { \"amount\" : \"7\", \"region\":\"north\", \"discount\":null }\r\n",
        "{\"region\":\"north\",\"extra\":{\"Discount\":[1]},\"amount\":7}"
      })
  void readsJsonAsPeopleWriteIt(String json) throws MalformedRecord {
    assertThat(decode(JSON, json)).usingRecursiveComparison().isEqualTo(Sale.of("north", 7));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"region":"north"}                        | it lacks "amount"
          {"region":"n","x":{"amount":1}}           | it lacks "amount"
          {"amount":null}                           | in "amount": Cannot map `null`
          {"amount":1.5}                            | in "amount": Cannot coerce Floating-point
          {"amount":99999999999999999999}           | out of range
          {"amount":1,"discount":""}                | in "discount": Cannot coerce empty String
          {"amount":1,"price":1e20}                 | more than 20 digits
          {"amount":1,"soldAt":"yesterday"}         | in "soldAt"
          {"amount":1,"sold_at":0}                  | it has "sold_at" where the bean has "soldAt"
          {"amount":1,"channel":"MAIL"}             | in "channel"
          {"amount":1}{"amount":2}                  | Trailing token
          [{"amount":1}]                            | from Array value
          {"amount":1                               | Unexpected end-of-input
          null                                      | JSON's null
          ``                                        | No content
          """)
  void refusesJsonThatWouldBecomeNullsOrZeros(String json, String reason) {
    assertThatThrownBy(() -> decode(JSON, json))
        .isInstanceOf(MalformedRecord.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"north,7", "\uFEFFnorth,7\r\n", " north , 7 ", "\"north\",\"7\"\n", "north,7\r"})
  void readsCsvAsPeopleSaveIt(String line) throws MalformedRecord {
    assertThat(decode(CSV, line)).usingRecursiveComparison().isEqualTo(Sale.of("north", 7));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "north|',' it has 1 cells",
        "north;7|',' it has 1 cells",
        "north,7,8|',' it has 3 cells",
        "``|',' it has 0 cells",
        "north,|in \"amount\": Cannot map `null`",
        "region,amount|in \"amount\"",
        "north,\"7|a quote is not closed",
        "\"no\"rth\"\",7|it is not CSV",
        "`north,7\nsouth,8`|it holds 2 lines"
      })
  void refusesCsvThatWouldBeMisread(String line, String reason) {
    assertThatThrownBy(() -> decode(CSV, line))
        .isInstanceOf(MalformedRecord.class)
        .hasMessageContaining(reason);
  }

  @Test
  void csvColumnsAreTheFieldsAsDeclaredUnlessNamed() throws MalformedRecord {
    Sale sale = decode(Beans.csv(Sale.class, ';', List.of()), "#1;7;;1.50;1500;WEB");

    assertThat(sale)
        .extracting(Sale::getRegion, Sale::getDiscount, Sale::getPrice, Sale::getSoldAt)
        .containsExactly("#1", null, new BigDecimal("1.50"), Instant.ofEpochMilli(1500));
  }

  @Property(tries = 300, seed = "5")
  void aQuotedCellKeepsAnyText(
      @ForAll @StringLength(max = 8) @Chars({'a', '"', ',', ' ', '\n', '\r', '\\', '#', '象'})
          String text)
      throws MalformedRecord {
    assertThat(decode(CSV, '"' + text.replace("\"", "\"\"") + "\",7").getRegion()).isEqualTo(text);
  }

  @Test
  void refusesAClassThatSparkCannotUse() {
    record Point(int x) {}

    assertThatThrownBy(() -> Beans.json(Point.class)).hasMessageContaining("no Java record");
    assertThatThrownBy(() -> Beans.csv(Sale.class, ',', List.of("regoin", "amount", "amount")))
        .hasMessageContainingAll("no property for the column \"regoin\"", "named twice");
  }

  private static Sale decode(Decoder<Sale> decoder, String value) throws MalformedRecord {
    return decoder.open().decode(new ConsumerRecord<>("t", 0, 0, null, value.getBytes(UTF_8)));
  }
}
