// Reports on unit tests as ../../../README.md describes. It keeps to the system's own calls, which no test redirects.
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <unistd.h>

namespace gridgrade {

class Reports {
    int keyboard = dup(0), screen = dup(1);
    std::string secret;
    std::map<std::string, int> counts;

    void put(const std::string &text) {
        for (size_t done = 0; done < text.size();) {
            long size = write(screen, text.data() + done, text.size() - done);
            if (size <= 0) _exit(1);
            done += size;
        }
    }

    std::string readLine() {
        put(std::string("\0\033GGW\n", 6));
        std::string line;
        while (line.empty() || line.back() != '\n') {
            char chunk[4096];
            long size = read(keyboard, chunk, sizeof chunk);
            if (size <= 0 || chunk[0] == '\0') _exit(0);
            line.append(chunk, size);
        }
        return line;
    }

    static std::string base64(const std::string &text) {
        const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::string result;
        unsigned held = 0, bits = 0;
        for (unsigned char byte : text)
            for (held = held << 8 | byte, bits += 8; bits >= 6;) result += digits[held >> (bits -= 6) & 63];
        return bits ? result + digits[held << (6 - bits) & 63] : result;
    }

public:
    std::set<std::string> wanted;

    Reports() {
        // A program that reads its input finds that empty, and does not take the grader's lines.
        close(0);
        open("/dev/null", O_RDONLY);
        std::istringstream words(readLine());
        words >> secret;
        for (std::string word; words >> word;) wanted.insert(word);
    }

    bool isListing() const { return wanted.count("?"); }

    void report(const std::string &kind, const std::string &name = "", const std::string &text = "") {
        fflush(stdout);
        put("\n" + secret + " " + kind + " " + name + " " + base64(text.substr(0, 2000)) + "\n");
        readLine();
    }

    void found(const std::string &name, const std::string &title, const char *file, int line, bool isSkipped) {
        report("found", name, title);
        report("place", name, std::string(file) + "\n" + std::to_string(line));
        if (isSkipped) report("off", name);
    }

    /** It must be given the tests in their order. */
    std::string nameFor(const std::string &file, const std::string &title) {
        std::string name;
        for (unsigned char letter : file.substr(file.rfind('/') + 1) + ":" + title) {
            char code[4];
            snprintf(code, sizeof code, isalnum(letter) && letter < 128 ? "%c" : "%%%02X", letter);
            name += code;
        }
        return ++counts[name] > 1 ? name + "#" + std::to_string(counts[name]) : name;
    }
};

static Reports &reports() {
    static Reports *one = new Reports;
    return *one;
}

}
