// Trains OpenNLP's GIS again for each line on standard input, so that the JVM stays warm.
// Arguments: EVENTS ITERATIONS CUTOFF. Each answer is the seconds spent training, without reading
// or indexing, and the trained model's log-likelihood.

import java.io.*;
import java.nio.file.*;
import java.util.*;
import opennlp.tools.ml.maxent.GISTrainer;
import opennlp.tools.ml.model.*;
import opennlp.tools.util.*;

public class OpenNlpGis {
    public static void main(String[] args) throws IOException {
        PrintStream answers = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        List<Event> events = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] fields = line.split(" ");
            events.add(new Event(fields[0], Arrays.copyOfRange(fields, 1, fields.length)));
        }
        TrainingParameters settings = new TrainingParameters();
        settings.put("Iterations", Integer.parseInt(args[1]));
        settings.put("Cutoff", Integer.parseInt(args[2]));
        settings.put("DataIndexer", "OnePass");
        settings.put("Threads", 1);

        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        while (requests.readLine() != null) {
            GISTrainer trainer = new GISTrainer();
            trainer.init(settings, new HashMap<>());
            DataIndexer indexed = trainer.getDataIndexer(ObjectStreamUtils.createObjectStream(events));
            long start = System.nanoTime();
            MaxentModel model = trainer.train(indexed);
            double seconds = (System.nanoTime() - start) / 1e9;
            double logLikelihood = 0;
            for (Event event : events) {
                double[] probs = model.eval(event.getContext());
                logLikelihood += Math.log(probs[model.getIndex(event.getOutcome())]);
            }
            answers.println(seconds + " " + logLikelihood);
        }
    }
}
